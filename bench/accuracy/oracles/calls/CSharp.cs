// Oracle CORPUS SYMBOL...: truth on stdout. The corpus is compiled as one assembly, against the running .NET alone.
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var options = new CSharpParseOptions(LanguageVersion.Latest, preprocessorSymbols: args[1..]);
var trees = Directory.GetFiles(args[0], "*.cs", SearchOption.AllDirectories).Order(StringComparer.Ordinal)
    .Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path), options, Path.GetRelativePath(args[0], path))).ToList();
var runtime = Path.GetDirectoryName(typeof(object).Assembly.Location);
var references = ((string)AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES")).Split(Path.PathSeparator)
    .Where(path => path.StartsWith(runtime)).Select(path => MetadataReference.CreateFromFile(path));
var compilation = CSharpCompilation.Create("Corpus", trees, references, new(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));
var ids = new Dictionary<Location, int>();
var format = new JsonSerializerOptions { DefaultIgnoreCondition = System.Text.Json.Serialization.JsonIgnoreCondition.WhenWritingNull };

foreach (var tree in trees)
{
    var model = compilation.GetSemanticModel(tree);
    var called = new HashSet<string>();
    var sites = new List<object>();
    foreach (var node in tree.GetRoot().DescendantNodes())
    {
        if (NameAt(node) is not { } name || name.Text == "nameof") continue;
        var (verdict, target, also) = Judge(model, node);
        called.Add(name.ValueText);
        sites.Add(new
        {
            file = tree.FilePath, line = LineOf(name.GetLocation()), name = name.ValueText, form = FormOf(model, node),
            verdict, targets = Declare(target), also = Declare(also),
        });
    }
    // Text that the preprocessor skips is not analysed, so its names count as mentioned.
    var mentions = System.Text.RegularExpressions.Regex.Matches(tree.GetText().ToString(), @"[\p{L}_]\w*").Select(word => word.Value);
    Print(new { file = tree.FilePath, mentions = mentions.Except(called).Order(StringComparer.Ordinal) });
    sites.ForEach(Print);
}

void Print(object row) => Console.WriteLine(JsonSerializer.Serialize(row, format));

static int LineOf(Location location) => location.GetLineSpan().StartLinePosition.Line + 1;

static SyntaxToken? NameAt(SyntaxNode node) => node switch
{
    InvocationExpressionSyntax call => LastName(call.Expression),
    ObjectCreationExpressionSyntax creation => LastName(creation.Type),
    ImplicitObjectCreationExpressionSyntax creation => creation.NewKeyword,
    AttributeSyntax attribute => LastName(attribute.Name),
    ConstructorInitializerSyntax chained => chained.ThisOrBaseKeyword,
    PrimaryConstructorBaseTypeSyntax chained => LastName(chained.Type),
    _ => null,
};

static SyntaxToken? LastName(SyntaxNode node) => node switch
{
    SimpleNameSyntax name => name.Identifier,
    QualifiedNameSyntax name => name.Right.Identifier,
    AliasQualifiedNameSyntax name => name.Name.Identifier,
    MemberAccessExpressionSyntax access => access.Name.Identifier,
    MemberBindingExpressionSyntax binding => binding.Name.Identifier,
    _ => null,
};

static string FormOf(SemanticModel model, SyntaxNode node) => (node as InvocationExpressionSyntax)?.Expression switch
{
    MemberAccessExpressionSyntax { Expression: InstanceExpressionSyntax } => "self",
    MemberAccessExpressionSyntax access when model.GetSymbolInfo(access.Expression).Symbol is INamespaceOrTypeSymbol => "module",
    MemberAccessExpressionSyntax { Expression: IdentifierNameSyntax } => "value",
    MemberAccessExpressionSyntax or MemberBindingExpressionSyntax => "chain",
    _ => node is ConstructorInitializerSyntax ? "self" : "plain",
};

static (string Verdict, ISymbol Target, ISymbol Also) Judge(SemanticModel model, SyntaxNode node)
{
    var symbol = model.GetSymbolInfo(node).Symbol;
    if (node is InvocationExpressionSyntax call && symbol is IMethodSymbol { MethodKind: MethodKind.DelegateInvoke })
    {
        // The target is what holds the delegate, or its type where `Invoke` is written out.
        var named = model.GetSymbolInfo(call.Expression).Symbol;
        symbol = named is IMethodSymbol invoke ? invoke.ContainingType : named;
    }
    else if (symbol is null && node is ObjectCreationExpressionSyntax && model.GetTypeInfo(node).Type is { TypeKind: TypeKind.Delegate } type)
        symbol = type;
    if (symbol is null) return ("unknown", null, null);
    if (symbol is ILocalSymbol or IParameterSymbol or IRangeVariableSymbol or IMethodSymbol { MethodKind: MethodKind.LocalFunction })
        return ("local", null, null);
    if (symbol is IMethodSymbol method) symbol = method.ReducedFrom ?? method.PartialImplementationPart ?? method;
    symbol = symbol.OriginalDefinition;
    if (!symbol.Locations.Any(location => location.IsInSource)) return ("external", null, null);
    return symbol is IMethodSymbol { MethodKind: MethodKind.Constructor }
        ? ("resolved", symbol.ContainingType, symbol.IsImplicitlyDeclared ? null : symbol)
        : ("resolved", symbol, null);
}

// Each part of a partial type is a declaration.
int[] Declare(ISymbol symbol) => symbol?.Locations.Where(location => location.IsInSource).Select(location =>
{
    if (ids.TryGetValue(location, out var known)) return known;
    var name = location.SourceTree.GetRoot().FindToken(location.SourceSpan.Start);
    var kind = symbol switch
    {
        ITypeSymbol => "class",
        IMethodSymbol { MethodKind: MethodKind.Constructor } => "constructor",
        IMethodSymbol => symbol.ContainingType.TypeKind == TypeKind.Interface ? "interface" : "method",
        _ => "field",
    };
    Print(new { decl = ids.Count, file = location.SourceTree.FilePath, name = name.ValueText, kind, from = LineOf(name.Parent.GetLocation()), to = LineOf(location) });
    return ids[location] = ids.Count;
}).ToArray();
