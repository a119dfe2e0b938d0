-- One row is the share of an article's sentences that no other panel has.
select article_id, null as subject, alone_sentences / sentences as value from compared_articles where sentences > 0;
