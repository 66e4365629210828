select
    md5(contact) as email_hash,
    country
from {{ ref('customer_value') }}
where spent > 10
