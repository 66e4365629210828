-- The tags that the warehouse has. Its masking policies follow these, and nothing else.

ALTER TABLE raw.shop_customers MODIFY
    COLUMN email SET TAG governance.tags.PII = 'email', governance.tags.GDPR = 'true';
ALTER TABLE raw.shop_customers MODIFY COLUMN full_name SET TAG governance.tags.PII = 'name';
ALTER TABLE raw.shop_customers MODIFY COLUMN phone SET TAG governance.tags.PII = 'phone';
ALTER TABLE raw.shop_customers MODIFY COLUMN postcode SET TAG governance.tags.PII = 'postcode';

ALTER TABLE raw.shop_payments MODIFY COLUMN card_number SET TAG governance.tags.PCI = 'card';
ALTER VIEW staging.stg_payments MODIFY COLUMN card_number SET TAG governance.tags.PCI = 'card';

ALTER TABLE secure.customer_tokens MODIFY
    COLUMN email_token SET TAG governance.tags.PII = 'true', governance.tags.GDPR = 'true';
ALTER TABLE secure.legal_holds MODIFY
    COLUMN claimant_email SET TAG governance.tags.PII = 'email', governance.tags.GDPR = 'true';
ALTER VIEW marts.support_queue MODIFY COLUMN email_token SET TAG governance.tags.PII = 'true';

ALTER TABLE marts.newsletter_list MODIFY COLUMN recipient SET TAG governance.tags.Internal = 'true';
