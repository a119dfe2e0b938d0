-- The one row is the scope that everyone's views hold.
select scope, state from store.stored_scope;
