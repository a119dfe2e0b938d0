-- One row is a triplet that the stored figures rest on.
select * from comparison_basis;
