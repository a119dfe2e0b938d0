-- A model reads a group of articles together: an approved triplet, or a single article. The hash is of its texts.
alter table stored_predictions rename column story_id to group_id;
alter table stored_predictions rename column edition to texts_hash;
