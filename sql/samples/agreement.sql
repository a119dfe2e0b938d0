-- The one row, if any pair has judged, is the agreement in a sample.
select * exclude (sample) from sample_agreement where sample = $sample;
