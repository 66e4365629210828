-- Two ends of the trail: a file that leaves the warehouse, and code that is not SQL.

COPY INTO @exports.crm_sync
FROM (SELECT contact_email, country FROM marts.dim_customers)
FILE_FORMAT = (TYPE = CSV);

CREATE OR REPLACE PROCEDURE ml.score_customers()
RETURNS VARCHAR
LANGUAGE PYTHON
RUNTIME_VERSION = '3.11'
PACKAGES = ('snowflake-snowpark-python')
IMPORTS = ('@ml.code/scoring.py')
HANDLER = 'run'
AS $$
import scoring

def run(session):
    return scoring.publish(session.table("marts.dim_customers"))
$$;
