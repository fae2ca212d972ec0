"""The rules as they meet characters at the table."""
