-- One row is a sample, the oldest first.
from samples order by drawn_at, sample;
