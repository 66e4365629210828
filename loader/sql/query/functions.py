"""Built-in functions, by what they do to a value.

A name is either a function's own or that of sqlglot's class for it. Functions that sqlglot knows
and that are not listed here are transforms; those that nobody knows are UDFs.
"""

import re


def normal(name: str) -> str:
    return name.lower().replace("_", "")


def _listed(text: str) -> frozenset[str]:
    return frozenset(normal(name) for name in text.split())


HASHES = _listed("""
    binary_checksum checksum city_hash64 crc32 crypt dbms_crypto.hash digest farm_fingerprint
    farm_fingerprint64 fnv_hash func_sha1 half_md5 hash hash_agg hashbytes hashtext
    hashtextextended md5 md5_binary md5_digest md5_hex md5_number md5_number_lower64
    md5_number_upper64 murmur3 murmur3_32_hash ora_hash sha sha1 sha1_binary sha1_digest sha1_hex
    sha2 sha2_binary sha2_digest sha2_hex sha224 sha256 sha384 sha512 sip_hash64 sip_hash128
    spooky_hash_v2_32 spooky_hash_v2_64 standard_hash uuid_generate_v3 uuid_generate_v5 xxhash32
    xxhash64
""")

ENCRYPTS = _listed("""
    aead.encrypt aes_encrypt dbms_crypto.encrypt dbms_crypto.mac des_encrypt deterministic_encrypt
    dlp_deterministic_encrypt encrypt encrypt_iv encrypt_raw encryptbyasymkey encryptbycert
    encryptbykey encryptbypassphrase hmac hmac_md5 hmac_sha1 hmac_sha256 hmac_sha512
    pgp_pub_encrypt pgp_pub_encrypt_bytea pgp_sym_encrypt pgp_sym_encrypt_bytea
""")

DECRYPTS = _listed("""
    aead.decrypt_bytes aead.decrypt_string aes_decrypt dbms_crypto.decrypt decrypt decrypt_iv
    decrypt_raw decryptbyasymkey decryptbycert decryptbykey decryptbypassphrase des_decrypt
    deterministic_decrypt_bytes deterministic_decrypt_string dlp_deterministic_decrypt
    pgp_pub_decrypt pgp_pub_decrypt_bytea pgp_sym_decrypt pgp_sym_decrypt_bytea try_aes_decrypt
    try_decrypt try_decrypt_raw
""")

TESTS = _listed("""
    array_contains array_contains_all array_overlaps array_position arrays_overlap bool_and bool_or
    booland_agg boolor_agg boolxor_agg contains ends_with equal_null every find_in_set list_contains
    logical_and logical_or patindex regexp_contains regexp_count regexp_full_match regexp_i_like
    regexp_instr regexp_like starts_with str_position
""")
"""These tell the result of a test on a value. `bool_or` is the `max` of such results."""

MASKS = _listed("""
    array_length array_size bit_length byte_length cardinality char_length character_length
    datalength grouping grouping_id is_array is_ascii is_inf is_nan is_null_value isdate isjson
    isnotnull isnumeric json_array_length json_exists json_length json_type json_typeof json_valid
    jsonb_array_length jsonb_exists jsonb_typeof len length map_contains_key map_size octet_length
    pg_typeof rtrimmed_length strlen typeof
""")

AGGREGATES = _listed("""
    approx_count_distinct approx_distinct avg corr count count_big
    count_if covar_pop covar_samp entropy favg fsum geomean geometric_mean hll hll_count.init
    kurtosis mean ratio_to_report regr_avgx regr_avgy regr_count
    regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy skewness stddev stddev_pop
    stddev_samp stdev stdevp sum try_avg try_sum uniq_exact var var_pop var_samp variance
    variance_pop varp
""")

TRANSFORMS = _listed("""
    age array_join array_to_json btrim collect_list collect_set convert_from convert_to date_part
    each element_at format_number from_utf8 get get_path histogram hstore json_agg
    json_array_elements json_array_elements_text json_build_array json_build_object json_each
    json_each_text json_modify json_object_keys json_populate_record json_populate_recordset
    json_query json_serialize json_to_record json_to_recordset json_tree json_tuple json_unquote
    json_value jsonb_agg jsonb_array_elements jsonb_array_elements_text jsonb_build_array
    jsonb_build_object jsonb_each jsonb_each_text jsonb_extract_path jsonb_extract_path_text
    jsonb_object_keys jsonb_path_query jsonb_populate_record jsonb_populate_recordset jsonb_pretty
    jsonb_set jsonb_strip_nulls jsonb_to_record jsonb_to_recordset list_aggregate list_extract
    mask_first_n mask_last_n mask_show_first_n mask_show_last_n nodes nullifzero
    object_construct_keep_null object_delete object_keys object_pick query quote_ident quote_literal
    quotename regexp_match regexp_matches regexp_split_to_array regexp_split_to_table row
    row_to_json skeys string_split string_to_table strip_accents struct_insert svals
    sys_connect_by_path to_csv to_json to_json_string to_jsonb to_utf8 to_varchar to_xml
    try_element_at unaccent url_decode url_encode value xmlagg xmlforest zeroifnull
""")

ORDERED_SETS = _listed("approx_percentile median mode percentile_cont percentile_disc")
"""These take their value from WITHIN GROUP (ORDER BY ...), which for others only sorts."""

ROW_GENERATORS = _listed("""
    exploding_generate_series generate_date_array generate_series generator numbers range sequence
""")
"""Table functions that read no data of their own."""

ONE_COLUMN = _listed("""
    json_object_keys jsonb_object_keys jsonb_path_query regexp_matches regexp_split_to_table
    skeys string_to_table svals
""")
"""Table functions whose one column takes the name of their alias."""

PSEUDO_COLUMNS = re.compile(
    r"""(?ix) _partition(date|time) | _table_suffix | connect_by_is(cycle|leaf) | ctid | default
      | current_(catalog|schema|user) | session_user | rowid | rownum | sys(date|timestamp)"""
)

DATE_PARTS = _listed("""
    date day dayofweek dayofyear dow doy epoch hour isoweek isoyear microsecond millisecond minute
    month quarter second week weekday year
""")
