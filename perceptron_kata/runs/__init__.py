"""`run`: problem → certificate → rule under the checker → report, slide or replay."""
