// Bulk-load the flows from columns to columns.
COPY FLOWS FROM $rows (from = 'Column', to = 'Column')
