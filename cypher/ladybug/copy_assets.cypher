// Bulk-load the assets from an Arrow table.
COPY Asset FROM $rows
