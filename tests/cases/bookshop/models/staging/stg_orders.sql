select
    id as order_id,
    customer_id,
    card_number,
    total
from {{ ref('orders') }}
