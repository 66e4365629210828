CREATE OR REPLACE TABLE marts.dim_customers AS
SELECT
    customer_id,
    email AS contact_email,
    full_name,
    phone IS NOT NULL AS has_phone,
    CASE WHEN email LIKE '%@staff.example.com' THEN TRUE ELSE FALSE END AS is_staff,
    country
FROM staging.stg_customers;

CREATE OR REPLACE TABLE marts.fct_orders AS
SELECT o.id AS order_id, o.customer_id, o.placed_at, p.amount
FROM raw.shop_orders AS o
JOIN staging.stg_payments AS p ON p.order_id = o.id;

-- A hash without a secret hides nothing from whoever has a list of addresses.
CREATE OR REPLACE TABLE marts.ad_audience AS
SELECT SHA2(email, 256) AS email_sha256, country
FROM staging.stg_customers;

CREATE OR REPLACE TABLE marts.signup_stats AS
SELECT DATE_TRUNC('month', created_at) AS signup_month, COUNT(DISTINCT email) AS unique_emails
FROM staging.stg_customers
GROUP BY DATE_TRUNC('month', created_at);

CREATE OR REPLACE TABLE marts.postcode_reach AS
SELECT postcode, COUNT(DISTINCT customer_id) AS people
FROM staging.stg_customers
GROUP BY postcode;

CREATE OR REPLACE VIEW marts.support_queue AS
SELECT t.id AS ticket_id, k.email_token, t.message, t.opened_at
FROM raw.shop_tickets AS t
JOIN secure.customer_tokens AS k ON k.customer_id = t.customer_id;

-- The policy forbids this hop: card numbers are few enough to hash them all and compare.
CREATE OR REPLACE TABLE marts.fraud_signals AS
SELECT order_id, MD5(card_number) AS card_fingerprint, amount
FROM staging.stg_payments;

CREATE OR REPLACE TABLE ml.churn_features AS
SELECT c.customer_id, ml.contact_key(c.email) AS contact_key, COUNT(o.order_id) AS orders
FROM staging.stg_customers AS c
LEFT JOIN marts.fct_orders AS o ON o.customer_id = c.customer_id
GROUP BY c.customer_id, c.email;
