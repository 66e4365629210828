select
    id as customer_id,
    lower(email) as email,
    full_name,
    country
from {{ ref('customers') }}
