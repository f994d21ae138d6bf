"""The shapes of what Liasse stores and answers. OpenAPI is generated from them."""
