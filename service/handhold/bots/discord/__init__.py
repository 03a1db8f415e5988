"""The Discord bot. The service keeps all state and says what may be done, and the bot draws it."""
