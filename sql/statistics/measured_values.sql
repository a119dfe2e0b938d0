-- Gives one measure's query a name.
create or replace temp view measured_values as
{measure};
