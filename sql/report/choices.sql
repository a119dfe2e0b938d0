-- One row is one of the largest stories, for the form that narrows the report.
select story_id, name, first_day from stories where events > 1 or story_id = $story order by story_id = $story desc, articles desc, story_id limit 100;
