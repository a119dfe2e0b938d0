"""Reading from local paths, http(s):// and s3:// at a shared rate, with retries."""
