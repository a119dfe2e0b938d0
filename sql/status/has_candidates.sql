-- The one row says whether some days have any candidate, decided or not.
select exists (
    from scored_candidates
    where first_id in (select article_id from filtered_articles where published_on between $first_day and $last_day)
) as has_candidates;
