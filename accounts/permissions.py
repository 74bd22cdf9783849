from rest_framework.permissions import IsAuthenticated


class MayPlay(IsAuthenticated):
    """The API's default: a guest or an account."""
