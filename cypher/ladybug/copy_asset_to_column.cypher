// Bulk-load the flows from assets to columns.
COPY FLOWS FROM $rows (from = 'Asset', to = 'Column')
