"""What a page's address tells before it is fetched: its outlet, article, day, section and kind."""
