-- Rebuilt every night, and nobody sets its tags again: most gaps start here.
CREATE OR REPLACE TABLE staging.stg_customers AS
SELECT
    id AS customer_id,
    LOWER(TRIM(email)) AS email,
    full_name,
    phone,
    postcode,
    country,
    created_at
FROM raw.shop_customers;

CREATE OR REPLACE VIEW staging.stg_payments AS
SELECT id AS payment_id, order_id, card_number, amount
FROM raw.shop_payments;

CREATE OR REPLACE TABLE secure.customer_tokens AS
SELECT id AS customer_id, vault.tokenize(email) AS email_token
FROM raw.shop_customers;

CREATE OR REPLACE TABLE secure.legal_holds AS
SELECT c.email AS claimant_email, t.id AS ticket_id
FROM raw.shop_customers AS c
JOIN raw.shop_tickets AS t ON t.customer_id = c.id
WHERE t.message ILIKE '%chargeback%';
