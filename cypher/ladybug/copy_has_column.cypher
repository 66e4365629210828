// Bulk-load which asset each column belongs to.
COPY HAS_COLUMN FROM $rows
