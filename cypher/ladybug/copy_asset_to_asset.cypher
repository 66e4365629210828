// Bulk-load the flows from assets to assets.
COPY FLOWS FROM $rows (from = 'Asset', to = 'Asset')
