-- A search matches whole words, whatever their capitals, accents and apostrophes, and the punctuation between them.
create or replace macro unaccented(text) as lower(strip_accents(text));

create or replace macro plain_letters(text) as replace(replace(unaccented(text), '''', ''), '’', '');

create or replace macro spaced_words(text) as regexp_replace(' ' || text || ' ', '[^\pL\pN\pM]+', ' ', 'g');

-- `piece` is the word's longest run of letters, which is far quicker to look for. An apostrophe may be left out, as in
-- "dont", or may end the word, as in "ICE's".
create or replace macro has_word(text, word, piece) as
case
    when not contains(plain_letters(text), plain_letters(piece)) then false
    when contains(' ' || lower(text) || ' ', ' ' || word || ' ') then true
    when contains(spaced_words(plain_letters(text)), spaced_words(plain_letters(word))) then true
    when not (contains(text || word, '''') or contains(text || word, '’')) then false
    else contains(spaced_words(unaccented(text)), spaced_words(unaccented(word)))
end;

create or replace macro has_all_words(text, words, pieces) as
len([pair for pair in list_zip(words::varchar[], pieces::varchar[]) if not has_word(text, pair[1], pair[2])]) = 0;
