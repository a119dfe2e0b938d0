-- The columns of the stored contrasts.
from stored_contrasts limit 0;
