-- Whether a list of addresses has asked for any article of the study.
select exists (from stored_listed_addresses where outcome = 'stored') as has_listed_articles;
