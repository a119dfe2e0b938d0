-- One row is some days whose crawl stopped early.
select distinct first_day, last_day from partial_crawls order by all;
