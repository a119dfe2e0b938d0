-- Replaces the study's settings and outlets.
delete from stored_settings;
insert into stored_settings values (
    $min_words, $max_words, $lead_sentences, $window_days, $outlet_definitions, $politics_model, $is_demo
);

delete from stored_outlets;
insert into stored_outlets by name select unnest($outlets, recursive := true);
