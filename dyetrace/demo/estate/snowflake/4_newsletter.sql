-- The middle table is gone, but the addresses that passed through it are not.

CREATE TABLE staging.newsletter_import AS
SELECT email, country
FROM raw.shop_customers
WHERE country <> 'US';

CREATE OR REPLACE TABLE marts.newsletter_list AS
SELECT LOWER(email) AS recipient, country
FROM staging.newsletter_import;

DROP TABLE staging.newsletter_import;
