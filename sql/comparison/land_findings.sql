-- Stores what comparing some triplets has found. No view shows it until `land_basis` names those triplets.
insert into compared_sentences by name from found_sentences;
insert into compared_quotations by name from found_quotations;
insert into compared_namings by name from found_namings;
