-- The one row, if any, is a candidate's latest description, with its entities spelled as they were written.
select main_event, mentions, described_by from latest_descriptions where candidate_id = $candidate_id;
