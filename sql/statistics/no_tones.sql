-- Gives the columns of the stored tones, and no row.
from stored_tones limit 0;
