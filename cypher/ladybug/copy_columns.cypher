// Bulk-load the columns from an Arrow table.
COPY `Column` FROM $rows
