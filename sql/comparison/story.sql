-- The one row, if any, is the story of this id.
select story_id from stories where story_id = $story;
