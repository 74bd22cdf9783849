from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    is_guest = models.BooleanField(default=False)
    is_bot = models.BooleanField(default=False, help_text="A program plays this account.")
    nickname = models.CharField(max_length=30, blank=True, help_text="What a guest is called at the table.")

    @property
    def display_name(self) -> str:
        return self.nickname or self.username
