"""What happens where features meet: the queue, challenges, nights, clubs and moderation."""
