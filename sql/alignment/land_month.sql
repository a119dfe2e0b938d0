-- Stores the alignment of one month.
insert into aligned_months values ($month, $fingerprint);

insert into proposals by name
select $month as month, * from month_candidates;

insert into duplicates by name
select $month as month, * from month_duplicates;
