-- Filled from Postgres by the jobs in pipelines.csv.

CREATE TABLE raw.shop_customers (
    id         INTEGER,
    email      VARCHAR(254),
    full_name  VARCHAR(100),
    phone      VARCHAR(20),
    postcode   VARCHAR(10),
    country    VARCHAR(2),
    created_at DATE
);

CREATE TABLE raw.shop_orders (
    id          INTEGER,
    customer_id INTEGER,
    total       NUMBER(10, 2),
    placed_at   DATE
);

CREATE TABLE raw.shop_payments (
    id          INTEGER,
    order_id    INTEGER,
    card_number VARCHAR(19),
    amount      NUMBER(10, 2)
);

CREATE TABLE raw.shop_tickets (
    id          INTEGER,
    customer_id INTEGER,
    message     TEXT,
    opened_at   DATE
);

-- Uploaded by an affiliate network, so no lineage leads here.
CREATE TABLE raw.partner_leads (
    lead_key   VARCHAR(64),
    campaign   VARCHAR(40),
    clicked_at DATE
);
