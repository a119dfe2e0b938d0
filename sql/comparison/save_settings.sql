-- Changes what is compared.
update comparison_settings set basis = $basis, min_confidence = $min_confidence;
