-- The one row is a running story.
from stories where story_id = $story_id;
