-- Changes which triplets are compared.
update comparison_settings set min_confidence = $min_confidence;
