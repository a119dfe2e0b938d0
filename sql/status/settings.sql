-- The one row is the numbers that the study remembers.
select min_words, max_words, lead_sentences, window_days from stored_settings;
