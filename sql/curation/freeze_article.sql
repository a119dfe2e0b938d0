-- Keeps an article as it was approved.
insert into approved_articles
values (
    $decision_id, $position, $article_id, $url, $title, $published_on, $text, sha256($text), $starts, $ends, $outlet
);
