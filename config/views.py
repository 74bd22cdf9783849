from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from config.refusal import Refusal


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    hint = "" if request.path.endswith("/") else " Every route ends with a slash."
    return JsonResponse(Refusal("not_found", f"The API has no such route.{hint}").as_json(), status=404)
