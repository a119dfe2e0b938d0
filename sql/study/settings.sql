-- The one row is the study's settings.
select min_words, max_words, lead_sentences, window_days, outlet_definitions, politics_model, is_demo
from stored_settings;
