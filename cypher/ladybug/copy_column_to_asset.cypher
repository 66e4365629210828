// Bulk-load the flows from columns to assets.
COPY FLOWS FROM $rows (from = 'Column', to = 'Asset')
