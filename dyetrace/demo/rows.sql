-- DuckDB. Made-up rows for the demo's database, with three leaks that no lineage shows.

-- Stand-ins for the warehouse's own functions.
CREATE SCHEMA vault;
CREATE MACRO vault.tokenize(value) AS 'tok_' || left(sha256('demo vault key' || value), 20);
CREATE MACRO ml.contact_key(value) AS reverse(replace(value, '@', '/'));

INSERT INTO public.customers
SELECT
    n,
    -- Some addresses are as people type them, so that tidying them makes a difference.
    format(if(n % 10 = 0, 'Customer{}@Example.com', 'customer{}@example.com'), n),
    format('Customer {}', n),
    -- 555-0100 to 555-0199 are kept for fiction.
    if(n % 8 = 0, NULL, format('+1 {} 555 01{:02d}', [202, 212, 312][n // 100 + 1], n % 100)),
    -- Leak: two customers have a postcode to themselves, so counting by postcode singles them out.
    if(n > 238, format('ZZ{} 9ZZ', n - 230), format('ZZ{} 1ZZ', n % 7 + 1)),
    ['US', 'GB', 'DE', 'SE'][n % 4 + 1],
    make_date(2025, n % 6 + 1, n % 28 + 1)
FROM generate_series(1, 240) AS numbers (n);

INSERT INTO public.orders
SELECT n, n * 7 % 240 + 1, 9.5 + n % 90, make_date(2025, n % 6 + 7, n % 28 + 1)
FROM generate_series(1, 600) AS numbers (n);

-- The card networks' test numbers.
INSERT INTO public.payments
SELECT id, id, ['4111111111111111', '5555555555554444', '378282246310005'][id % 3 + 1], total
FROM public.orders;

-- Leak: some customers put their address in the message.
INSERT INTO public.support_tickets
SELECT
    n,
    n * 3,
    CASE
        WHEN n % 5 = 0 THEN format('Please send my receipt to customer{}@example.com.', n * 3)
        WHEN n % 17 = 0 THEN 'I have asked my bank for a chargeback.'
        ELSE format('Where is order {}? It was due last week.', n * 9)
    END,
    make_date(2025, 12, n % 28 + 1)
FROM generate_series(1, 60) AS numbers (n);

INSERT INTO raw.shop_customers FROM public.customers;
INSERT INTO raw.shop_orders FROM public.orders;
INSERT INTO raw.shop_payments FROM public.payments;
INSERT INTO raw.shop_tickets FROM public.support_tickets;

-- Leak: the partner's "anonymous" key is the hash of an address, and half of them are customers'.
INSERT INTO raw.partner_leads
SELECT
    sha256(format(if(n % 2 = 0, 'customer{}@example.com', 'visitor{}@example.org'), n)),
    ['spring-sale', 'free-delivery'][n % 3 // 2 + 1],
    make_date(2025, 11, n % 28 + 1)
FROM generate_series(1, 80) AS numbers (n);
