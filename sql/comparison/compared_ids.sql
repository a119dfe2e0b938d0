-- One row is a triplet that has been compared. Articles without a sentence are compared again, at no cost.
select distinct content_id from compared_sentences;
