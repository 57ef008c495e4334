/** A runnable app. Unit tests check it against a contract, and the external suite against the real framework. */
export const DJANGO_APP = {
  "shed/__init__.py": "",
  "shed/settings.py": `SECRET_KEY = "none"
ALLOWED_HOSTS = ["testserver"]
ROOT_URLCONF = "shed.urls"
INSTALLED_APPS = ["django.contrib.contenttypes", "django.contrib.auth", "lending"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
REST_FRAMEWORK = {"DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination", "PAGE_SIZE": 20}
`,
  "shed/urls.py": `from django.urls import include, path, re_path
from lending import views

API = "api/"
urlpatterns = [path(f"{API}v1/", include("lending.urls"))]
urlpatterns += [
    re_path(r"^shelves/(?P<shelf>[0-9]+)/", include([path("", views.Shelf.as_view()), path("count/", views.count)])),
    re_path(r"^(?:opening|closing)-time$", views.hours),
]
urlpatterns.append(path("catalog/<int:pk>/", views.ToolDetail.as_view()))
`,
  "lending/__init__.py": "",
  "lending/urls.py": `from django.urls import path
from rest_framework import routers
from . import views

router = routers.SimpleRouter(trailing_slash=False)
router.register("loans", views.LoanViewSet, basename="loan")
router.register(r"tools", views.ToolViewSet)
urlpatterns = [path("stock", views.ToolViewSet.as_view({"get": "list"})), *router.urls]
`,
  "lending/models.py": `from django.db import models

class Stamped(models.Model):
    added = models.DateTimeField(auto_now_add=True)
    class Meta:
        abstract = True

class Tool(Stamped):
    class Kind(models.TextChoices):
        SAW = "saw", "Saw"
        DRILL = "drill", "Drill"
    name = models.CharField(max_length=40)
    kind = models.CharField(max_length=8, choices=Kind.choices)
    note = models.TextField(blank=True)
    weight = models.PositiveIntegerField(null=True)
    deposit = models.DecimalField(max_digits=5, decimal_places=2, default=0)
    spare = models.ForeignKey("self", null=True, on_delete=models.CASCADE)
`,
  "lending/serializers.py": `from rest_framework import serializers
from .models import Tool

class ToolSerializer(serializers.ModelSerializer):
    label = serializers.SerializerMethodField()
    def get_label(self, tool) -> str:
        return tool.name
    class Meta:
        model = Tool
        fields = "__all__"
        extra_kwargs = {"note": {"write_only": True}}

class LoanSerializer(serializers.Serializer):
    tool_id = serializers.IntegerField(min_value=1)
    days = serializers.IntegerField(default=7, max_value=28)
`,
  "lending/views.py": `from django.http import HttpResponse, JsonResponse
from django.views import View
from django.views.decorators.http import require_GET
from rest_framework import generics, status, viewsets
from rest_framework.decorators import action, api_view
from rest_framework.response import Response
from .models import Tool
from .serializers import *

class LoanViewSet(viewsets.ViewSet):
    def create(self, request):
        serializer = LoanSerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        if serializer.validated_data["tool_id"] == 13:
            return Response({"error": "tool_on_loan"}, status=status.HTTP_409_CONFLICT)
        return Response(serializer.data, status=status.HTTP_201_CREATED)

    def retrieve(self, request, pk):
        if pk == "13":
            return Response({"error": "loan_not_found"}, 404)
        return Response({"id": pk, "open": True})

    def destroy(self, request, pk):
        return Response(status=204)

    @action(detail=False)
    def overdue(self, request):
        return Response([])

    @action(detail=True, methods=["post"], url_path="late-fee")
    def charge(self, request, pk):
        return Response(status=status.HTTP_202_ACCEPTED)

    @charge.mapping.delete
    def waive(self, request, pk):
        return self.destroy(request, pk)

class ToolViewSet(viewsets.ModelViewSet):
    queryset = Tool.objects.order_by("id")
    serializer_class = ToolSerializer

class ToolDetail(generics.RetrieveUpdateAPIView):
    http_method_names = ["get", "patch"]
    queryset = Tool.objects.all()
    def get_serializer_class(self):
        if self.request.method == "POST":
            return LoanSerializer
        return ToolSerializer

class Shelf(View):
    def get(self, request, shelf):
        return JsonResponse({"shelf": shelf})

@api_view(["GET", "POST"])
def count(request, shelf):
    if request.method == "POST":
        return Response(status=202)
    return Response({"count": 3})

@require_GET
def hours(request):
    return HttpResponse("nine")
`,
};
