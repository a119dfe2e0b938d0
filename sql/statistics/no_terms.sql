-- The columns of the stored terms.
from stored_terms limit 0;
