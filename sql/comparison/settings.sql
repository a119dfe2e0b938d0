-- The one row says which triplets are compared.
select min_confidence from comparison_settings;
