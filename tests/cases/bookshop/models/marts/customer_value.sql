select
    customers.customer_id,
    customers.email as contact,
    customers.country,
    sum(orders.total) as spent
from {{ ref('stg_customers') }} as customers
left join {{ ref('stg_orders') }} as orders using (customer_id)
group by 1, 2, 3
