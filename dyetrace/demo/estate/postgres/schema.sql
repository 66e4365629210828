-- The shop's own database, where personal data first arrives.

CREATE TABLE public.customers (
    id         integer PRIMARY KEY,
    email      varchar(254) NOT NULL UNIQUE,
    full_name  varchar(100) NOT NULL,
    phone      varchar(20),
    postcode   varchar(10),
    country    char(2) NOT NULL,
    created_at date NOT NULL
);

CREATE TABLE public.orders (
    id          integer PRIMARY KEY,
    customer_id integer NOT NULL REFERENCES public.customers (id),
    total       numeric(10, 2) NOT NULL,
    placed_at   date NOT NULL
);

CREATE TABLE public.payments (
    id          integer PRIMARY KEY,
    order_id    integer NOT NULL REFERENCES public.orders (id),
    card_number varchar(19) NOT NULL,
    amount      numeric(10, 2) NOT NULL
);

CREATE TABLE public.support_tickets (
    id          integer PRIMARY KEY,
    customer_id integer NOT NULL REFERENCES public.customers (id),
    message     text NOT NULL,
    opened_at   date NOT NULL
);
